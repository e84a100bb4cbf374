# Builds every program under BLURLAN_SANITIZE, and makes ctest fail on a report from any process.

# The prefix map lets a second checkout share ccache in spite of -g1.
add_compile_options("-fsanitize=${BLURLAN_SANITIZE}" -fno-sanitize-recover=all -Og -g1 -fno-omit-frame-pointer
  "-fdebug-prefix-map=${PROJECT_SOURCE_DIR}=.")
# Otherwise gRPC would call our instrumented copies of abseil's templates, which poison memory and lay out
# B-trees differently, mixed with its own plain ones.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fvisibility-inlines-hidden>)
add_link_options("-fsanitize=${BLURLAN_SANITIZE}")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND BLURLAN_SANITIZE MATCHES "address")
  # As two shared libraries, only ASan's obeys log_path, and UBSan's reports from a child would go unseen.
  add_link_options(-static-libasan -static-libubsan)
endif()

# ctest runs these in the build folder, whose `reports` is the test presets' log_path.
set(reports "\\\"${PROJECT_SOURCE_DIR}/deploy/scripts/sanitizer-reports\\\"")
file(WRITE "${CMAKE_BINARY_DIR}/CTestCustom.cmake"
  "set(CTEST_CUSTOM_PRE_TEST \"${reports} clear reports\")\n"
  "set(CTEST_CUSTOM_POST_TEST \"${reports} check reports\")\n")

if(BLURLAN_SANITIZE MATCHES "thread")
  add_library(tsan_libraries OBJECT "${PROJECT_SOURCE_DIR}/tests/sanitizers/tsan_libraries.cc")
  link_libraries($<TARGET_OBJECTS:tsan_libraries> ${CMAKE_DL_LIBS})
  # With this macro a protobuf map has more members than in Debian's library. These files use a Struct's map.
  cmake_language(DEFER CALL set_source_files_properties
    "${PROJECT_SOURCE_DIR}/server/api/json_reply.cc" "${PROJECT_SOURCE_DIR}/agent/files/capture_file.cc"
    TARGET_DIRECTORY blurlan_api blurlan_files PROPERTIES COMPILE_OPTIONS -U__SANITIZE_THREAD__)
endif()
