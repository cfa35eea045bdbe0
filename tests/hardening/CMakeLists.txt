gatewalk_pytest(hardening)
