if(WIN32)
  return()
endif()

blurlan_library(blurlan_party blurlan_sim blurlan_capture blurlan_ring)

add_executable(blurlan-sim sim_main.cc)
target_link_libraries(blurlan-sim PRIVATE blurlan_party)
