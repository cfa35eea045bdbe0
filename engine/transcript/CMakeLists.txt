gatewalk_layer(transcript USES interpreter smolagents PRIVATE Zlib)
