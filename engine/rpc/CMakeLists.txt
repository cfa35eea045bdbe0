# Only its header: the library is loaded on first use.
find_path(Curl_INCLUDE_DIR curl/curl.h REQUIRED)
gatewalk_layer(rpc USES base PUBLIC Threads::Threads)
target_include_directories(gatewalk_rpc SYSTEM PRIVATE "${Curl_INCLUDE_DIR}")
