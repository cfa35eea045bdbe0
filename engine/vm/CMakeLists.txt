gatewalk_layer(vm USES runtime)
