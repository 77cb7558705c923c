"""The recipe for nlu/memory/network.onnx."""
