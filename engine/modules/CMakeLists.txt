gatewalk_layer(modules FILE_BY_FILE USES runtime PRIVATE Gmp Pcre2)
gatewalk_embed_python(gatewalk_modules resources/modules
    HEADER modules/sources.h FUNCTION gatewalk::modules::sources PREFIX modules.)
