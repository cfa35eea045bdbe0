gatewalk_layer(host USES jail modules vm)
gatewalk_embed_python(gatewalk_host resources/worker HEADER host/worker_sources.h FUNCTION gatewalk::host::workerSources)
