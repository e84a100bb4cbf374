enable_language(ASM)
add_executable(empty_program empty_main.cc)
target_link_options(empty_program PRIVATE -s)

set(standin "${PROJECT_SOURCE_DIR}/tests/standin")
add_executable(hook_timer timer_main.cc "${standin}/image.S" "${standin}/memory.cc" "${standin}/report.cc")
target_link_libraries(hook_timer PRIVATE blurlan_sim)
target_link_options(hook_timer PRIVATE -s
  "LINKER:--image-base=0x400000,--disable-dynamicbase,--disable-reloc-section"
  "LINKER:--section-start=.send=0x535000,--section-start=.lookup=0xb91000,--section-start=.statics=0x10e6000")
