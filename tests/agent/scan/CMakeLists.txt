if(WIN32)
  add_subdirectory(heap)
elseif(NOT BLURLAN_GAME_SIDE_ONLY)
  blurlan_test(scan_test blurlan_scan test_support)
  # A sanitizer's shadow memory is terabytes, so no sanitized process is scanned.
  if(BLURLAN_WINDOWS_PARTS)
    blurlan_add_subfolders()
  endif()
endif()
