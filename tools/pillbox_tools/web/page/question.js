// A question that covers the console while no game runs.

const question = document.getElementById("question");

// Each choice is a label and what to do.
function ask(text, choices) {
  question.querySelector("p").textContent = text;
  question.querySelector("div").replaceChildren(...choices.map(([label, act]) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.addEventListener("click", act);
    return button;
  }));
  question.hidden = false;
  question.focus({ preventScroll: true }); // not a button, or a press meant for the game would answer
}
