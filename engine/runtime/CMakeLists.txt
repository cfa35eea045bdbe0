gatewalk_layer(runtime USES base syntax policy PRIVATE Gmp Threads::Threads)
