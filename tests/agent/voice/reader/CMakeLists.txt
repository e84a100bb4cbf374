add_executable(mumble_reader reader_main.cc)
target_link_options(mumble_reader PRIVATE -s)
