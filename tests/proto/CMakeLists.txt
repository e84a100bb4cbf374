if(NOT BLURLAN_GAME_SIDE_ONLY AND NOT WIN32)
  blurlan_test(proto_test blurlan_channel test_support)
endif()
