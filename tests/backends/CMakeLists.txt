gatewalk_pytest(backends)
