// The buttons that download and load saves. What is in the file is Python's business.

const MOST_MEGABYTES = 4; // within HEAP_BYTES, and more saves than a browser stores

function offerBackups(session, transfers) {
  const picker = document.getElementById("backup");
  const outcome = document.getElementById("outcome");

  function say(text) {
    outcome.textContent = text;
    outcome.scrollIntoView({ block: "nearest" });
  }

  function download() {
    session.keepProgress();
    const text = transfers.backup();
    if (!text) return say("Nothing has been saved yet.");
    const link = document.createElement("a");
    const localTime = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString();
    link.download = `pillbox-saves-${localTime.slice(0, 19).replace("T", "-").replaceAll(":", "")}.json`;
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.click();
    say(`Sent ${link.download} to your downloads.`);
  }

  async function load(file) {
    const refuse = (fault) => say(`Nothing was loaded from ${file.name}: ${fault}`);
    if (file.size > MOST_MEGABYTES * 2 ** 20) return refuse(`it is larger than ${MOST_MEGABYTES} MB.`);
    const text = await file.text().catch(() => null);
    const fault = text === null ? "it cannot be read." : transfers.fault_in(text);
    if (fault) return refuse(fault);
    await session.start(() => {
      const report = transfers.load(text);
      if (!report) return refuse("the browser's storage is full or off.");
      session.hasGame = false; // or it would keep its old progress over what was loaded
      say(report);
    });
  }

  document.getElementById("download").addEventListener("click", download);
  document.getElementById("load").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const [file] = picker.files;
    picker.value = ""; // so that the same file can be picked again
    say("");
    if (file) load(file).catch(fail);
  });
  document.getElementById("saves").hidden = false;
}
