blurlan_bench(reconcile test_party)
