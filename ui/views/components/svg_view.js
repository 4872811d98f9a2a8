// An SVG whose shapes can be clicked, if they have `data-` attributes.
const hasData = (shape) => shape instanceof SVGElement && Object.keys(shape.dataset).length > 0;

export default function ({ parentElement, data }) {
  const frame = parentElement.querySelector(".drawing");
  const isClick = (event) => data.key && event.detail <= 1;
  if (frame.svg !== data.svg) frame.innerHTML = frame.svg = data.svg;
  frame.classList.toggle("clickable", Boolean(data.key));

  // The shape is noted at the press, as the drawing may be replaced before the button is let go.
  frame.onmousedown = (event) => {
    frame.pressed = event.button === 0 && isClick(event) ? event.composedPath().find(hasData) : null;
  };
  frame.onmouseup = () => {
    if (frame.pressed) window.planner.act(data.key, { ...frame.pressed.dataset });
    frame.pressed = null;
  };
  frame.onmouseleave = () => (frame.pressed = null);
}
