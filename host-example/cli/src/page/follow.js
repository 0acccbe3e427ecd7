// A page that is opened as a file can fetch nothing, but it can load a script.
setInterval(() => {
  const script = Object.assign(document.createElement("script"), { src: `stamp.js?${Date.now()}` });
  script.onerror = () => script.remove();
  script.onload = () => (window.latest === STAMP ? script.remove() : location.reload());
  document.head.append(script);
}, 500);
