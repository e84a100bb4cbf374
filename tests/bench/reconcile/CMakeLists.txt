if(NOT BLURLAN_GAME_SIDE_ONLY)
  blurlan_bench(reconcile test_party)
endif()
