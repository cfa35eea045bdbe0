gatewalk_layer(guards USES policy PRIVATE TreeSitterBash TreeSitter)
