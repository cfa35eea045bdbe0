gatewalk_layer(interpreter USES guards modules vm smolagents host)
