gatewalk_layer(smolagents USES base)
