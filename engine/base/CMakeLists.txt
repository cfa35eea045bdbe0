gatewalk_layer(base PUBLIC fmt::fmt)
