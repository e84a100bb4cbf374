add_executable(random_heap heap_main.cc)
target_link_options(random_heap PRIVATE -s)
