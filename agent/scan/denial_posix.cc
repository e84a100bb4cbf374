#include "agent/scan/denial.h"
#include "agent/scan/words.h"

namespace blurlan::scan {

void RefuseDenied(uint32_t pid, bool same_user, int ptrace_scope) {
  const std::string cause = "Linux does not let this program read process " + std::to_string(pid);
  const std::string scope = ", as kernel.yama.ptrace_scope is " + std::to_string(ptrace_scope);
  if (ptrace_scope >= 3)
    Refuse(cause + scope, "set it to 1 in /etc/sysctl.d and restart the PC, then use sudo");
  if (!same_user) Refuse(cause + ", which is another user's", "run blurlan-scan with sudo");
  if (ptrace_scope > 0) {
    Refuse(
        cause + scope,
        "run blurlan-scan with sudo, or let all your programs read each other until the next restart with: "
        "sudo sysctl kernel.yama.ptrace_scope=0");
  }
  Refuse(cause + ", which has more rights or is shielded by a sandbox",
         "run blurlan-scan with sudo, and in a container with the capability SYS_PTRACE");
}

}  // namespace blurlan::scan
