#include "app/studio/debug/debug_workspace.h"
#include "app/studio/design/design_workspace.h"
#include "app/studio/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

#include <fmt/core.h>

namespace {

constexpr int badUsage = 2;

int refuse(const QString& message) {
    fmt::print(stderr, "seedscope-studio: {}\n", message.toStdString());
    return badUsage;
}

void screenshotLater(QWidget& window, const QString& file, double seconds) {
    QTimer::singleShot(static_cast<int>(seconds * 1000), &window, [&window, file] {
        QApplication::exit(window.grab().save(file, "PNG") ? 0 : refuse("cannot write " + file));
    });
}

seedscope::Result<void> addDebug(seedscope::MainWindow& window, const QCommandLineParser& options) {
    auto* debug =
        new seedscope::DebugWorkspace(QApplication::applicationDirPath() + "/seedscope-sandbox");
    window.addWorkspace(debug);
    if (options.isSet("listen")) {
        SEEDSCOPE_CHECK(
            seedscope::within("--listen", debug->session().listen(options.value("listen"))));
    }
    for (const QString& address : options.values("attach")) {
        SEEDSCOPE_CHECK(seedscope::within("--attach", debug->session().attach(address)));
    }
    if (options.isSet("demo")) {
        debug->session().startDemo();
    }
    if (options.isSet("listen") || options.isSet("attach") || options.isSet("demo")) {
        window.showWorkspace(debug);
    }
    return {};
}

} // namespace

int main(int argc, char** argv) {
    if (argc == 2 && (argv[1] == std::string_view("--help") || argv[1] == std::string_view("-h"))) {
        qputenv("QT_QPA_PLATFORM", "offscreen"); // help needs no display
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Seedscope");
    QApplication::setApplicationName("seedscope-studio");

    QCommandLineParser options;
    options.setApplicationDescription("Tunes world generators, and shows what a game's peers see.");
    const QCommandLineOption help = options.addHelpOption();
    options.addPositionalArgument("source", "A .recipe file, a seed link or a generator's name.",
                                  "[FILE|LINK]...");
    options.addOptions({
        {"attach", "Dial a game's probe. Give it once for each peer.", "HOST:PORT"},
        {"listen", "Wait for probes to dial in, on loopback unless HOST is given.", "[HOST:]PORT"},
        {"demo", "Run a small game with bots, and attach to it."},
        {"screenshot", "Save a picture of the window, then quit.", "OUT.png"},
        {"after", "How long to wait before the screenshot.", "SECONDS", "1"},
    });
    if (!options.parse(QApplication::arguments())) {
        return refuse(options.errorText() + " Try --help.");
    }
    if (options.isSet(help)) {
        options.showHelp();
    }
    bool isNumber = false;
    const double after = options.value("after").toDouble(&isNumber);
    if (!isNumber || std::isnan(after) || after < 0 || after > 86400) {
        return refuse("--after takes a number of seconds from 0 to 86400.");
    }

    seedscope::MainWindow window;
    auto* design = new seedscope::DesignWorkspace;
    window.addWorkspace(design);
    for (const QString& source : options.positionalArguments()) {
        // A person reads the banner; a script that wants a screenshot reads the exit status.
        if (const auto opened = design->open(source); !opened) {
            const int status = refuse(QString::fromStdString(opened.error().message));
            if (options.isSet("screenshot")) {
                return status;
            }
        }
    }
    if (options.positionalArguments().size() == 1) {
        design->forgetHistory();
    }
    if (const auto added = addDebug(window, options); !added) {
        return refuse(QString::fromStdString(added.error().message));
    }
    window.show();
    if (options.isSet("screenshot")) {
        screenshotLater(window, options.value("screenshot"), after);
    }
    return QApplication::exec();
}
