gatewalk_layer(policy USES syntax)
