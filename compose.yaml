# The app and PostgreSQL. Its settings go in `.env` beside this file: see docs/teams.md.
services:
  app:
    build: .
    env_file: .env
    environment:
      PLANCANVAS_DATABASE_URL: postgresql://plancanvas@database/plancanvas
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:8501:8501
    volumes:
      - cache:/cache
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: plancanvas
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, plancanvas]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  cache:
  database:
