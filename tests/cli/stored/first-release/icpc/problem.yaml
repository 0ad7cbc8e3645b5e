name: Tornado
uuid: 6f1d3c52-8a47-4b0e-9c35-000000020057
source: Baekjoon Online Judge 20057
