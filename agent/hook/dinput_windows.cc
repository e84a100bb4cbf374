// Lets the DLL stand in for dinput8.dll, by passing its calls on to the system's.
#include <windows.h>

#include <array>
#include <cwchar>

namespace {

// By its full path, as the bare name would find this DLL again. It is loaded on the first call, because
// DllMain may load nothing, and it is never freed.
template <typename Function>
Function* SystemFunction(const char* name) {
  constexpr wchar_t kFile[] = L"\\dinput8.dll";
  std::array<wchar_t, MAX_PATH + std::size(kFile)> path;
  const UINT length = GetSystemDirectoryW(path.data(), MAX_PATH);
  if (length == 0 || length >= MAX_PATH) return nullptr;
  std::wmemcpy(path.data() + length, kFile, std::size(kFile));
  HMODULE library = LoadLibraryW(path.data());
  if (library == nullptr) return nullptr;
  // NOLINTNEXTLINE(bugprone-casting-through-void): GCC warns of the direct cast.
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(library, name)));
}

}  // namespace

extern "C" {

HRESULT WINAPI DirectInput8Create(HINSTANCE program, DWORD version, const IID* wanted, void** result,
                                  void* outer) {
  auto* original = SystemFunction<decltype(DirectInput8Create)>("DirectInput8Create");
  return original != nullptr ? original(program, version, wanted, result, outer) : E_FAIL;
}

// The game needs only the function above, but other mods and overlays may use these.
HRESULT WINAPI DllGetClassObject(const IID& type, const IID& wanted, void** result) {
  auto* original = SystemFunction<decltype(DllGetClassObject)>("DllGetClassObject");
  return original != nullptr ? original(type, wanted, result) : CLASS_E_CLASSNOTAVAILABLE;
}

HRESULT WINAPI DllCanUnloadNow() { return S_FALSE; }

const void* WINAPI GetdfDIJoystick() {
  auto* original = SystemFunction<decltype(GetdfDIJoystick)>("GetdfDIJoystick");
  return original != nullptr ? original() : nullptr;
}

}  // extern "C"
