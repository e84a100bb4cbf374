#pragma once

#include <cstdint>
#include <string>

namespace blurlan::scan {

// Says why Linux keeps us out of a process. `ptrace_scope` is Yama's setting, and 0 without Yama.
[[noreturn]] void RefuseDenied(uint32_t pid, bool same_user, int ptrace_scope);

}  // namespace blurlan::scan
