gatewalk_layer(base PUBLIC fmt::fmt ${CMAKE_DL_LIBS} PRIVATE Pcre2)
