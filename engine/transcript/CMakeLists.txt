gatewalk_layer(transcript USES base smolagents PRIVATE Zlib)
