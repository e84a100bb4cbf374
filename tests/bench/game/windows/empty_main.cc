// Does nothing, to show what Wine itself takes.

#include <windows.h>

#include <cstdio>

int main() {
  std::puts("ready");
  std::fflush(stdout);
  Sleep(INFINITE);
}
