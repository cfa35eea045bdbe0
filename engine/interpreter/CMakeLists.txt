gatewalk_layer(interpreter USES modules vm smolagents host)
