drydock_node_test(operating operating.test.js)
