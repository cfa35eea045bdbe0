gatewalk_layer(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS} PRIVATE Pcre2)
