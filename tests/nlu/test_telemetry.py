import subprocess
import sys


def test_onnx_runtime_makes_no_device_id_for_its_telemetry(tmp_path):
    subprocess.run([sys.executable, "-B", "-c", "import nlu.runtime"], env={"HOME": str(tmp_path)}, check=True)

    assert list(tmp_path.rglob("*")) == []
