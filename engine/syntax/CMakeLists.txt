gatewalk_layer(syntax USES base)
