gatewalk_layer(transcript USES analysis debug smolagents PRIVATE Zlib)
