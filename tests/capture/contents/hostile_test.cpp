#include "genlib/formats/artifact_json.h"
#include "genlib/formats/recipe_json.h"
#include "netdebug/capture/capture_file.h"
#include "netdebug/capture/codec/compression.h"
#include "netdebug/capture/contents/codecs.h"
#include "tests/capture/contents/captures.h"
#include "widgets/render/inspect.h"
#include "widgets/render/legend.h"

#include <QDirIterator>

#include <random>

namespace seedscope::test {

using namespace capture;

class HostileTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string file_ = folder_.at("bad.seedcap");
    Capture full_ = shareable(fullCapture(folder_));

    [[nodiscard]] QString refusal() const { return messageOf(readCapture(file_)); }

    static int rounds(int usual) {
        return usual * std::max(qEnvironmentVariableIntValue("SEEDSCOPE_SOAK"), 1);
    }

private slots:
    void init() { must(writeCapture(full_, file_)); }

    void aForeignNewerOrCutFileIsRefusedByName() {
        const QByteArray bytes = bytesOf(file_.c_str());
        const std::string index = compress({encoded(2U)}, 1);
        Database(file_, false)
            .run("UPDATE contents SET bytes = ? WHERE part = 'index'", Blob{index});
        VERIFY_CONTAINS(refusal(), "bad.seedcap: it is from a newer Seedscope");
        folder_.write("bad.seedcap", bytes.first(bytes.size() - 4096));
        VERIFY_CONTAINS(refusal(), "bad.seedcap: it is damaged");
        folder_.write("bad.seedcap", "{\"generator\":\"rooms\"}");
        VERIFY_CONTAINS(refusal(), "bad.seedcap: it is not a Seedscope capture");
    }

    void anUnknownGeneratorOrLayerIsANewerFile() {
        for (const auto& [part, word] : {std::pair("result", "curves"), {"outline", "jigsaw"}}) {
            replacePart(file_, part,
                        QByteArray::fromStdString(partsIn(file_)[part])
                            .replace(word, "wizard")
                            .toStdString());
            VERIFY_CONTAINS(refusal(), "newer Seedscope");
            VERIFY_CONTAINS(refusal(), "'wizard'");
        }
    }

    void whatALaterVersionAddsIsIgnored() {
        replacePart(file_, "outline", partsIn(file_)["outline"] + "more");
        replacePart(file_, "sound", "more");
        QCOMPARE(must(readCapture(file_)).note, full_.note);
    }

    void aPartThatIsMissingIsNamed() {
        for (const char* part : {"result", "assets", "screenshot", "outline", "index"}) {
            Database(file_, false)
                .run("DELETE FROM contents WHERE part = ?", std::string_view(part));
            VERIFY_CONTAINS(refusal(), QString("it is damaged: the checksum of its ") + part);
        }
    }

    void aChangedByteIsRefusedOrChangesNothing() {
        const QByteArray whole = bytesOf(file_.c_str());
        const NamedParts parts = partsIn(file_);
        std::mt19937 random(1);
        int refused = 0;
        for (int round = 0; round < rounds(600); ++round) {
            QByteArray bytes = whole;
            qsizetype place = 0;
            do {
                place = random() % bytes.size();
            } while (bytes[place] == 0 && random() % 16 != 0); // Most of a page is empty.
            bytes[place] = static_cast<char>(bytes[place] ^ (1U << random() % 8));
            folder_.write("bad.seedcap", bytes);
            if (const Result<Capture> read = readCapture(file_)) {
                QVERIFY2(read->seed && encoded(*read) == parts.at("outline") &&
                             encoded(*read->seed->result) == parts.at("result"),
                         qPrintable(QString::number(place)));
            } else {
                VERIFY_CONTAINS(messageOf(read), "bad.seedcap: ");
                ++refused;
            }
        }
        QVERIFY(refused > rounds(300));
    }

    /// A file made on purpose has the right checksums, so the painters must stand what it says.
    void whateverIsReadCanBeShown() {
        const NamedParts parts = partsIn(file_);
        const std::string plain =
            encoded(*captureOf("rooms", {"max_rooms=3", "min_rooms=2"}).seed->result);
        std::mt19937 random(2);
        int refused = 0;
        const auto mangled = [&](std::string bytes) {
            for (unsigned changes = 1 + random() % 2; changes > 0; --changes) {
                bytes.at(random() % bytes.size()) = static_cast<char>(random());
            }
            return bytes;
        };
        for (int round = 0; round < rounds(1000); ++round) {
            const auto show = [&] {
                const auto result =
                    decoded<Artifact>(mangled(round % 2 == 0 ? parts.at("result") : plain));
                pictureOf(result);
                toJson(full_.seed->recipe, result);
                inspect(result, {}, {4.5, 6.5}, 1);
                std::ranges::for_each(result.layers, legendOf);
            };
            refused += attempt("read", "it", show) ? 0 : 1;
            std::ignore = attempt("read", "it", [&] {
                const auto capture = decoded<Capture>(mangled(parts.at("outline")));
                return capture.seed ? toRecipeJson(capture.seed->recipe, "/") : "";
            });
        }
        QVERIFY2(refused > rounds(200) && refused < rounds(900),
                 qPrintable(QString::number(refused)));
    }

    void aSizePastALimitIsRefusedBeforeItIsRead() {
        const std::string index = compress(
            {encoded(1U) + encoded(std::map<std::string, std::pair<std::uint64_t, std::string>>{
                               {"outline", {std::uint64_t{1} << 40U, ""}}})},
            1);
        Database(file_, false)
            .run("UPDATE contents SET bytes = ? WHERE part = 'index'", Blob{index});
        VERIFY_CONTAINS(refusal(), "its outline is past the limit of 16 MiB");
        init();
        replacePart(file_, "assets", encoded(Coder::mostListBytes));
        VERIFY_CONTAINS(refusal(), "1 GiB of memory, which is the limit");
    }

    void aNameThatLeadsOutIsRefused() {
        const std::string up = QString("../").repeated(9).toStdString();
        for (const std::string& name :
             std::vector<std::string>{"/tmp/x", "a/../../x", "..\\x", "C:/x", "..", "../", "a//x",
                                      "", "./x", std::string("x\0y", 3), up + "x"}) {
            const std::map<std::string, std::string> files = {{name, "bytes"}};
            replacePart(file_, "assets",
                        encoded(1U) + encoded(std::string("room_set")) + encoded(0U) +
                            encoded(files));
            VERIFY_CONTAINS(refusal(), "could lead out of its folder");
        }
    }

    void filesAboveTheFolderLandInsideTheNewOne() {
        Recipe recipe = full_.seed->recipe;
        recipe.heldAssets["room_set"] = std::make_shared<AssetFiles>(
            AssetFiles{{}, {{"../../../x", "1"}, {"../room_set/y", "2"}, {"y", "3"}}});
        const Folder target;
        QVERIFY(QDir().mkpath(target.filePath("a/b/c")) && QDir().mkpath(target.filePath("else")));
        QVERIFY(QFile::link(target.filePath("else"), target.filePath("a/b/c/r-room_set")));
        must(saveRecipe(recipe, target.at("a/b/c/r.recipe")));
        int count = 0;
        for (QDirIterator files(target.path(), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            const QString file = files.next();
            QVERIFY2(file.contains("/a/b/c/r-room_set-2/") || file.endsWith("/c/r.recipe"),
                     qPrintable(file));
        }
        QCOMPARE(count, 4);
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(hostile_test, seedscope::test::HostileTest)
#include "hostile_test.moc"
