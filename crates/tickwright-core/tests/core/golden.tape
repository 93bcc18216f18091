{"version":1,"tickRate":60,"firstTick":100,"tickCount":6,"changes":[
{"tick":100,"buttons":{"jump":false},"axes":{"x":0.0}},
{"tick":101,"buttons":{"jump":true},"axes":{"x":0.30000000000000004}},
{"tick":103,"buttons":{"fire":true,"jump":null},"axes":{"x":"-0"}},
{"tick":104,"axes":{"x":-1.0}}
]}
