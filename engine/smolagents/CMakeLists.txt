gatewalk_layer(smolagents USES runtime)
