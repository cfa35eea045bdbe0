gatewalk_layer(transcript USES debug smolagents PRIVATE Zlib)
