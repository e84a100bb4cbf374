if(BLURLAN_AGENT)
  blurlan_library(blurlan_voice blurlan_drain blurlan_host)
endif()
