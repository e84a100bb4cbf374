#include "server/access/names.h"

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwctype>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace blurlan::access {
namespace {

constexpr size_t kMaxCharacters = 64;

// Gives this thread the C library's Unicode tables, whatever the server's own locale is.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(kUtf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

std::string Tidy(std::string name) {
  absl::RemoveExtraAsciiWhitespace(&name);
  return name;
}

// Empty for what is not text.
std::wstring Characters(const std::string& text) {
  if (text.find('\0') != std::string::npos) return {};
  std::wstring characters(text.size(), L'\0');
  const size_t count = std::mbstowcs(characters.data(), text.c_str(), characters.size());
  characters.resize(count == static_cast<size_t>(-1) ? 0 : count);
  return characters;
}

// With one of these, two names would look alike in the list of rulings.
bool IsUnseen(wchar_t c) {
  return std::iswcntrl(c) != 0 || c == 0xA0 || c == 0xAD || (c >= 0x2000 && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202F) || (c >= 0x205F && c <= 0x206F) || c == 0xFEFF;
}

}  // namespace

std::string NameKey(const std::string& name) {
  const Utf8Locale locale;
  std::wstring characters = Characters(Tidy(name));
  // By way of upper case, which joins such pairs as the two Greek sigmas.
  for (wchar_t& c : characters) c = static_cast<wchar_t>(std::towlower(std::towupper(c)));
  std::string key(characters.size() * MB_CUR_MAX, '\0');
  const size_t size = std::wcstombs(key.data(), characters.c_str(), key.size());
  key.resize(size == static_cast<size_t>(-1) ? 0 : size);
  return key;
}

absl::StatusOr<std::string> CheckedRefereeName(const std::string& name) {
  const Utf8Locale locale;
  std::string tidy = Tidy(name);
  const std::wstring characters = Characters(tidy);
  if (characters.empty() || characters.size() > kMaxCharacters || std::ranges::any_of(characters, IsUnseen)) {
    return absl::InvalidArgumentError(absl::StrCat("That cannot be a referee's name; give one of 1 to ",
                                                   kMaxCharacters, " visible characters."));
  }
  if (NameKey(tidy) == kFileReferee) {
    return absl::InvalidArgumentError("That name stands for the server's own file; choose another.");
  }
  return tidy;
}

}  // namespace blurlan::access
