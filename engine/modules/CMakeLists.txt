gatewalk_layer(modules USES runtime PRIVATE Gmp Pcre2)
gatewalk_embed_python(gatewalk_modules resources/modules
    HEADER modules/sources.h FUNCTION gatewalk::modules::sources PREFIX modules.)
