gatewalk_layer(agent USES tools transcript)
