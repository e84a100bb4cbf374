blurlan_test(json_test blurlan_json)
