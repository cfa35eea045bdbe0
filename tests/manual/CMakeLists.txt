gatewalk_pytest(manual)
