gatewalk_pytest(analysis)
