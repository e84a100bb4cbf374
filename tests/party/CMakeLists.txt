if(NOT BLURLAN_GAME_SIDE_ONLY)
  blurlan_library(test_party blurlan_drain blurlan_files blurlan_party blurlan_reconcile test_support)
  target_compile_options(test_party PRIVATE -O1)
endif()
