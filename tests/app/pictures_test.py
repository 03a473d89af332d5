"""Sets of pictures through the command line: what loads, what is refused, and what the labs make of them."""

import csv
import json
import os
import subprocess
import tempfile
import tomllib
import unittest
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

DATA = Path(__file__).resolve().parents[2] / "resources" / "data"
QUICK = ["--set", "method=map", "--set", "steps=60"]


def stripes(upright, size=(12, 12)):
    """Height and width. A dark corner tells every turn and mirror image apart."""
    rows, columns = np.indices(size) * 12 // np.reshape(size, (2, 1, 1))
    return np.where((rows < 3) & (columns < 6), 0, 255 - (columns if upright else rows) // 3 % 2 * 153).astype(np.uint8)


class PicturesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *words):
        return subprocess.run(
            [os.environ["CREDENCE"], *map(str, words)], cwd=self.folder, capture_output=True, text=True
        )

    def results(self, *words):
        done = self.call("eval", *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)["results"]

    def refused(self, cause, *words):
        done = self.call(*words)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (2, 1), done.stderr)
        self.assertIn(cause, done.stderr)

    def save(self, name, picture, **options):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture).save(self.folder / name, **options)

    def two_classes(self, root="set", count=5):
        for i in range(count):
            self.save(f"{root}/flat/{i}.png", stripes(False))
            self.save(f"{root}/upright/{i}.png", stripes(True))

    def loaded(self, target):
        """The labels and the pictures, as a saved scene holds them."""
        self.assertEqual(self.call("export", target, "-o", "scene.credence").returncode, 0)
        data = tomllib.loads((self.folder / "scene.credence").read_text())["data"]
        rows = np.array([list(bytes.fromhex(line)) for line in data["pictures"]])
        size = np.prod(data["shape"])
        return rows[:, :-size], rows[:, -size:].reshape(-1, *data["shape"]), data

    def archive(self, **changes):
        pictures = np.array([stripes(i % 2) for i in range(10)])
        labels = (np.arange(10, dtype=np.uint8) % 2)[:, None]
        arrays = {
            "train_images": pictures,
            "train_labels": labels,
            "test_images": pictures[:4],
            "test_labels": labels[:4],
        }
        np.savez_compressed(self.folder / "set.npz", **{k: v for k, v in (arrays | changes).items() if v is not None})
        return "set.npz"

    def test_every_kind_of_file_loads_as_a_person_sees_it(self):
        self.two_classes()
        picture = stripes(True)
        self.save("set/upright/large.PNG", stripes(True, (120, 120)))
        self.save("set/upright/colour.png", np.dstack([picture] * 3))
        self.save("set/upright/palette.png", Image.fromarray(picture).convert("P"))
        self.save("set/upright/deep.png", Image.fromarray(picture.astype(np.int32) * 257))
        self.save("set/upright/clear.png", np.dstack([0 * picture] * 3 + [255 - picture]))
        exif = Image.Exif()
        exif[0x0112] = 6
        self.save("set/upright/inner/turned.jpeg", np.rot90(stripes(True, (48, 48))), exif=exif, quality=98)
        labels, pictures, data = self.loaded("set")
        self.assertEqual((data["classes"], data["shape"], data["test_rows"]), (["flat", "upright"], [12, 12, 1], 3))
        upright = pictures[labels[:, 0] == 1, :, :, 0]
        self.assertEqual(len(upright), 11)
        self.assertLess(np.abs(upright - picture).max(), 9)

        self.save("set/flat/red.png", np.full((5, 9, 3), [200, 30, 40], np.uint8))
        self.assertIn([200, 30, 40], self.loaded("set")[1][:, 0, 0].tolist())

    def test_a_png_is_turned_as_its_exif_data_say(self):
        self.two_classes()
        picture = Image.fromarray(stripes(True))
        flips = Image.Transpose
        undoing = [flips.FLIP_LEFT_RIGHT, flips.ROTATE_180, flips.FLIP_TOP_BOTTOM, flips.TRANSPOSE]
        for orientation, flip in enumerate([*undoing, flips.ROTATE_90, flips.TRANSVERSE, flips.ROTATE_270], 2):
            exif = Image.Exif()
            exif[0x0112] = orientation
            self.save(f"set/upright/turned{orientation}.png", picture.transpose(flip), exif=exif)
        labels, pictures, _ = self.loaded("set")
        np.testing.assert_array_equal(pictures[labels[:, 0] == 1, :, :, 0], [stripes(True)] * 12)

    def test_ten_and_twelve_bits_fill_the_range_on_one_scale(self):
        ramp = np.linspace(0, 1, 144).reshape(12, 12)
        for bits in [10, 12, 16]:
            for name, share in [("bright", 1), ("dark", 0.2)]:
                values = np.round(share * ramp * (2**bits - 1)).astype(np.int32)
                for i in range(2):
                    self.save(f"set/{name}/{i}.png", Image.fromarray(values))
            labels, pictures, data = self.loaded("set")
            self.assertEqual(data["source_bits"], bits)
            expected = np.where(labels[:, :, None] == 0, 255, 51) * ramp
            np.testing.assert_allclose(pictures[..., 0], expected, atol=1)
            # Alone, a dark picture would seem to have fewer bits.
            self.call("predict", "scene.credence", *QUICK, "--new", "set/dark", "-o", "out.csv")
            self.assertIn("0.png,dark,", (self.folder / "out.csv").read_text())

    def test_a_large_photograph_is_averaged_and_a_larger_one_refused(self):
        lines = np.tile(np.array([0, 255], np.uint8), (6000, 4000))
        self.save("photo.jpg", Image.fromarray(lines).convert("RGB"))
        self.assertEqual(self.call("export", "photo.jpg", "-o", "scene.credence").returncode, 0)
        rows = tomllib.loads((self.folder / "scene.credence").read_text())["data"]["picture"]
        values = np.array([list(bytes.fromhex(row)) for row in rows])
        self.assertEqual(values.shape, (96, 3 * 128))
        np.testing.assert_allclose(values, 127.5, atol=5)
        self.save("larger.png", Image.new("1", (8000, 6300)))
        self.refused("50 million pixels", "eval", "larger.png")

    def test_stray_and_damaged_files_are_counted(self):
        self.two_classes()
        for name in ["notes.txt", "flat/.DS_Store", "flat/._0.png", "flat/broken.jpg", "flat/empty.png"]:
            (self.folder / "set" / name).write_bytes(b"" if "empty" in name else b"text")
        done = self.call("inspect", "set/")
        self.assertRegex(done.stdout, r"flat +4 +1\n.*upright +4 +1\n")
        self.assertIn("Skipped 3 stray files", done.stderr)
        self.assertIn("Skipped 2 damaged or oversized images, such as 'empty.png'", done.stderr)

    def test_folders_for_training_and_testing_are_kept_apart(self):
        self.two_classes("set/Train", 3)
        self.two_classes("set/test", 2)
        self.save("set/test/unlabelled.png", stripes(True))
        for folder in ["set", "."]:
            done = self.call("inspect", folder)
            self.assertRegex(done.stdout, r"2 classes(.|\n)*flat +3 +2\n")
            self.assertIn("1 stray file: 'unlabelled.png'", done.stderr)

    def test_too_few_classes_or_pictures(self):
        self.save("set/0.png", stripes(True))
        self.refused("Give each class a subfolder", "eval", "set")
        self.save("set/cats/0.png", stripes(True))
        self.save("set/cats/1.png", stripes(True))
        self.refused("only one class, 'cats'", "eval", "set")
        self.save("set/dogs/0.png", stripes(False))
        self.refused("class 'dogs' has only one image", "eval", "set")

    def test_an_archive_loads_whole_with_any_whole_numbers_as_labels(self):
        for kind in ["u1", "<i8", ">i2"]:
            labels = (np.arange(10) % 2 * 7 + (3 if kind == "u1" else -300)).astype(kind)
            found, pictures, data = self.loaded(self.archive(train_labels=labels, test_labels=labels[:4]))
            self.assertEqual(data["classes"], [str(labels[0]), str(labels[1])])
            np.testing.assert_array_equal(found[:, 0], np.arange(14) % 2)
            np.testing.assert_array_equal(pictures[1, :, :, 0], stripes(True))
        self.assertEqual(self.results("scene.credence", *QUICK), self.results("set.npz", *QUICK))
        large = np.array([np.dstack([stripes(i % 2, (192, 96))] * 3) for i in range(10)])
        pictures = self.loaded(self.archive(train_images=large, test_images=large[:4]))[1]
        np.testing.assert_array_equal(pictures[0], large[0, ::3, ::3])

    def test_a_faulty_archive_is_refused_by_cause(self):
        faults = {
            "no array 'test_labels'": {"test_labels": None},
            "holds float64": {"train_images": np.zeros((10, 12, 12))},
            "labels must be whole numbers": {"train_labels": np.zeros(10, np.float32)},
            "pickled": {"train_labels": np.array([{}] * 10)},
            "the shape (10, 3, 12, 12)": {"train_images": np.zeros((10, 3, 12, 12), np.uint8)},
            "the shape (10, 144)": {"train_images": np.zeros((10, 144), np.uint8)},
            "the shape (10, 14). It must be (10, 1)": {"train_labels": np.zeros((10, 14), np.uint8)},
            "the shape (4, 9, 9), and 'train_images'": {"test_images": np.zeros((4, 9, 9), np.uint8)},
            "column by column": {"train_images": np.zeros((10, 12, 12), np.uint8, order="F")},
            "only one class": {"train_labels": np.ones(10, int), "test_labels": np.ones(4, int)},
            "the limit is 100,000": {
                "train_images": np.zeros((100_000, 12, 12), np.uint8),
                "train_labels": np.zeros(100_000, int),
            },
        }
        for cause, changes in faults.items():
            self.refused(cause, "eval", self.archive(**changes))
        path = self.folder / self.archive()
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("more.npy", b"")
            archive.filelist[-1].file_size = 3_000_000_000
        self.refused("limit of 2 GB", "eval", path)
        path.write_bytes(path.read_bytes()[:300])
        self.refused("damaged", "eval", path)
        with np.load(self.folder / self.archive()) as arrays:
            np.savez(path, **dict(arrays))
        path.write_bytes(path.read_bytes().replace(b"\xff\xff\xff\x66", b"\xff\xfe\xff\x66", 1))
        self.refused("damaged", "eval", path)

    def test_each_set_goes_to_its_own_lab(self):
        masks = np.array([stripes(i % 2) > 200 for i in range(10)]).astype(np.uint8) * 255
        path = self.archive(train_labels=masks, test_labels=masks[:4])
        results = self.results(path, "--set", "steps=100")
        np.testing.assert_array_equal(results["mask"], masks[1] / 255 + 1)
        self.assertEqual(results["dice"][0], 1)
        self.refused("the segment lab takes", "eval", "pictures", "--data", path)
        self.refused("the pictures lab takes", "eval", "gp", "--data", self.archive())
        self.refused("a folder of images", "eval", "pictures", "--data", DATA / "nile.csv")

    def test_predict_answers_each_picture_in_order(self):
        self.two_classes()
        self.save("new/=a.png", stripes(True, (36, 36)))
        self.save("new/c/d.jpg", stripes(False, (36, 36)))
        (self.folder / "new/b.png").write_text("damaged")
        (self.folder / "new/notes.txt").write_text("stray")
        done = self.call("predict", "set", *QUICK, "--new", "new", "-o", "out.csv")
        self.assertIn("1 stray file", done.stderr)
        with (self.folder / "out.csv").open() as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(list(rows[0]), ["file", "class", "p_flat", "p_upright", "aleatoric", "epistemic"])
        self.assertEqual(
            [(row["file"], row["class"]) for row in rows], [("'=a.png", "upright"), ("b.png", ""), ("c/d.jpg", "flat")]
        )
        self.refused("a folder of images", "predict", "set", "--new", DATA / "nile.csv", "-o", "out.csv")

    def test_the_scores_follow_from_the_predictions(self):
        with np.load(DATA / "clothes.npz") as clothes:
            arrays = {name: clothes[name][: 600 if "train" in name else 120] for name in clothes}
        for i, picture in enumerate(arrays["test_images"]):
            self.save(f"clean/{i:03}.png", picture)
            self.save(f"turned/{i:03}.png", np.rot90(picture))
        scene = [self.archive(**arrays), "--set", "steps=100", "--set", "members=3"]
        tables = {}
        for name in ["clean", "turned"]:
            self.call("predict", *scene, "--new", name, "-o", "out.csv")
            tables[name] = np.loadtxt(self.folder / "out.csv", delimiter=",", skiprows=1, usecols=range(2, 14))
        for name, shift in [("clean", 0), ("turned", 90)]:
            results = self.results(*scene, "--set", f"shift={shift}")
            chances, truth = tables[name][:, :10], arrays["test_labels"][:, 0]
            right, confidence = chances.argmax(1) == truth, chances.max(1)
            bins = np.ceil(confidence * 10)
            gaps = tables[name][:, 11, None] - tables["clean"][:, 11]
            expected = {
                "accuracy": right.mean(),
                "log_likelihood": np.log(np.maximum(chances[range(120), truth], 1e-12)).mean(),
                "ece": sum(abs((right - confidence)[bins == b].sum()) for b in set(bins)) / 120,
                "accuracy_at_half": right[np.argsort(-(chances * np.log(chances)).sum(1))[:60]].mean(),
                "shift_auc": (gaps > 0).mean() + (gaps == 0).mean() / 2,
            }
            for key, value in expected.items():
                self.assertAlmostEqual(results[key], value, 4, key)

    def test_clothes_are_learned_and_turned_ones_are_noticed(self):
        results = self.results("pictures", "--set", "steps=600", "--set", "members=3")
        self.assertGreater(results["accuracy"], 0.81)
        results = self.results("pictures", "--set", "steps=600", "--set", "members=3", "--set", "shift=60")
        self.assertLess(results["accuracy"], 0.4)
        self.assertGreater(results["shift_auc"], 0.8)

    def test_an_unseen_class_is_never_guessed(self):
        results = self.results("pictures", "--set", "dataset=digits", "--set", "shift_kind=class", "--set", "shift=1")
        self.assertEqual(results["accuracy"], 0)
        self.assertGreater(results["shift_auc"], 0.8)

    def test_context_beats_intensity_only_under_noise(self):
        brain = ["segment", "--set", "dataset=brain", "--set", "artefact=0", "--set", "members=2"]
        clean, noisy = (self.results(*brain, "--set", f"scan_noise={sd}") for sd in (0, 0.12))
        with np.load(DATA / "brain.npz") as slices:
            counts = np.zeros((256, 3))
            np.add.at(counts, (slices["train_images"], slices["train_labels"]), 1)
            guess, truth = counts.argmax(1)[slices["test_images"]], slices["test_labels"]
        dice = [2 * ((guess == k) & (truth == k)).sum() / ((guess == k).sum() + (truth == k).sum()) for k in (1, 2)]
        self.assertAlmostEqual(clean["baseline_dice"][0], np.mean(dice), 3)
        self.assertGreater(clean["dice"][0], 0.9)
        self.assertGreater(noisy["dice"][0], noisy["baseline_dice"][0] + 0.1)
        shown = np.array(clean["mask"]) - 1
        self.assertEqual(np.argmax([(shown == mask).mean() for mask in truth]), 1)

    def test_a_file_from_before_features_uses_the_measurements(self):
        for lab in ["lesion", "segment"]:
            (self.folder / "old.credence").write_text(f'format = 2\nlab = "{lab}"\nparameters = {{ steps = 20 }}\n')
            self.assertEqual(
                self.results("old.credence"), self.results(lab, "--set", "features=handmade", "--set", "steps=20")
            )
            self.assertNotEqual(
                self.results("old.credence"),
                self.results("old.credence", "--set", "features=pixels", "--set", "steps=20"),
            )


if __name__ == "__main__":
    unittest.main()
