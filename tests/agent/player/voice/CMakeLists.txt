if(BLURLAN_WINDOWS_LIBRARIES)
  blurlan_test(voice_agents_test blurlan_sim test_wine)
  add_dependencies(voice_agents_test blurlan-agent blurlan-server)
endif()
