gatewalk_layer(debug USES interpreter PRIVATE Threads::Threads)
