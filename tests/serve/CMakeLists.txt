gatewalk_pytest(serve)
