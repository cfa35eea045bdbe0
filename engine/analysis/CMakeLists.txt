gatewalk_layer(analysis USES interpreter PRIVATE TreeSitterPython TreeSitter)
