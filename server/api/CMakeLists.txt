blurlan_library(blurlan_api blurlan_access blurlan_ingest blurlan_desk blurlan_json Boost::headers OpenSSL::SSL
  Threads::Threads grpc++_reflection)
